# Runs the gridjudge that serves POST /{puzzle}/submit, with a Deployment, a Service, an autoscaler
# and a NetworkPolicy. Set the image below to your own, create the token, and then apply this file:
#
#   kubectl create secret generic gridjudge --from-literal token="$(openssl rand -hex 16)"

apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridjudge-submit
spec:
  # No replicas field: the autoscaler owns it.
  selector:
    matchLabels:
      app.kubernetes.io/name: gridjudge-submit
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gridjudge-submit
    spec:
      automountServiceAccountToken: false
      # The Service would otherwise add GRIDJUDGE_* variables of its own.
      enableServiceLinks: false
      # The pre-stop pause, and then the time to finish what is in flight and remove its files.
      terminationGracePeriodSeconds: 25
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: gridjudge
          # Build the Dockerfile with `--target grader`, push it to your registry, and name it here.
          image: gridjudge-grader:0.1.0
          args: [serve, --run-programs]
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: GRIDJUDGE_LOG_FORMAT
              value: json
            # Above a cloud load balancer's 60 s, so that it is the one to close an idle connection.
            - name: GRIDJUDGE_HEADER_TIMEOUT
              value: "75"
            - name: GRIDJUDGE_TOKEN
              valueFrom:
                secretKeyRef:
                  name: gridjudge
                  key: token
          # docs/operations.md says how much memory each core needs.
          resources:
            requests:
              cpu: "2"
              memory: 5Gi
            limits:
              cpu: "2"
              memory: 5Gi
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving until the Service has stopped sending. Needs Kubernetes 1.30 or later.
            preStop:
              sleep:
                seconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: programs
              mountPath: /tmp
      volumes:
        - name: programs
          emptyDir:
            sizeLimit: 2Gi
---
apiVersion: v1
kind: Service
metadata:
  name: gridjudge-submit
spec:
  selector:
    app.kubernetes.io/name: gridjudge-submit
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridjudge-submit
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: gridjudge-submit
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
---
# The sandbox gives a program no network. This is a second wall, which holds for the whole pod.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gridjudge-submit
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: gridjudge-submit
  policyTypes: [Egress]
  egress: []

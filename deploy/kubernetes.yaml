# Runs gridjudge on Kubernetes, with a Deployment, a Service and an autoscaler. Set the image below
# to your own, and then apply this file. docs/operations.md explains the settings.

apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridjudge
spec:
  # No replicas field: the autoscaler owns it.
  selector:
    matchLabels:
      app.kubernetes.io/name: gridjudge
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: gridjudge
    spec:
      automountServiceAccountToken: false
      # The Service would otherwise add GRIDJUDGE_* variables of its own.
      enableServiceLinks: false
      # The pre-stop pause, and then up to 10 s to finish what is in flight.
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: gridjudge
          # Build the Dockerfile, push it to your registry, and name it here.
          image: gridjudge:0.1.0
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
                  optional: true
          resources:
            requests:
              cpu: 500m
              memory: 512Mi
            limits:
              cpu: "2"
              memory: 512Mi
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
---
apiVersion: v1
kind: Service
metadata:
  name: gridjudge
spec:
  selector:
    app.kubernetes.io/name: gridjudge
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridjudge
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: gridjudge
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
